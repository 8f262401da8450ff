import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button.tsx';
import { goBack } from './state.ts';

/** The top of every view. In a narrow window it has the way back to the history. */
export function ViewHeader({ children }: { children?: ReactNode }) {
  return (
    <header className="bar view-header">
      <span className="back">
        <IconButton icon={ChevronLeft} label="Back to history" command="back" onClick={goBack} />
      </span>
      {children}
    </header>
  );
}
