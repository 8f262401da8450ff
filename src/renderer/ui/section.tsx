import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Begins folded, and can be unfolded. */
  folded?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, folded, action, children }: Props) {
  const [open, setOpen] = useState(!folded);
  return (
    <section className="section" aria-label={title}>
      <header>
        <h2 className="grow">
          {folded ? (
            <button className="folds" aria-expanded={open} onClick={() => setOpen(!open)}>
              {title} <ChevronRight />
            </button>
          ) : (
            title
          )}
        </h2>
        {open && action}
      </header>
      {open && children}
    </section>
  );
}
