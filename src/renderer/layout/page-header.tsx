import { ChevronLeft, PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button.tsx';
import { fold, goBack } from '../state/ui.ts';

/** The top of every page. In a narrow window it has the way back to the history. */
export function PageHeader({ children }: { children?: ReactNode }) {
  return (
    <header className="bar page-header">
      <span className="back">
        <IconButton icon={ChevronLeft} label="Back to history" command="back" onClick={goBack} />
      </span>
      <span className="unfold">
        <IconButton icon={PanelLeft} command="foldList" onClick={() => fold('list')} />
      </span>
      {children}
    </header>
  );
}
