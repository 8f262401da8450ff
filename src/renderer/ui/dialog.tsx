import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type CSSProperties, type ReactNode } from 'react';

interface Props {
  title: string;
  description: string;
  width: number;
  onClose: () => void;
  footer?: ReactNode;
  children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, description, width, onClose, footer, children }: Props) {
  // Radix returns the focus to a trigger, and a dialog that a key opened has none.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <div className="backdrop" />
        <Radix.Content
          className="dialog"
          style={{ '--width': `${width}px` } as CSSProperties}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <header>
            <div className="grow">
              <Radix.Title>{title}</Radix.Title>
              <Radix.Description className="muted">{description}</Radix.Description>
            </div>
            <Radix.Close className="button quiet icon" aria-label="Close" tabIndex={-1}>
              <X />
            </Radix.Close>
          </header>
          {children && <div className="dialog-body">{children}</div>}
          {footer && <footer className="buttons">{footer}</footer>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
