import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function Callout({ tone, children }: { tone: 'warn' | 'plain'; children: ReactNode }) {
  return (
    <p className="callout" data-tone={tone}>
      {tone === 'warn' ? <TriangleAlert /> : <Info />}
      <span className="selectable">{children}</span>
    </p>
  );
}
