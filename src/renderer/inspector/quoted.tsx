import { Copy } from 'lucide-react';
import { useAction } from '../state/api.ts';
import { IconButton } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { Section } from '../ui/section.tsx';

/** Text to be read exactly, selected or copied. */
export function Quoted({ text, ...section }: { title: string; text: string; folded?: boolean }) {
  const copy = useAction('text.copy', () => toast('Copied the text'));
  return (
    <Section
      {...section}
      action={<IconButton icon={Copy} label="Copy text" onClick={() => copy.mutate({ text })} />}
    >
      <pre className="quoted selectable" tabIndex={0}>
        {text}
      </pre>
    </Section>
  );
}
