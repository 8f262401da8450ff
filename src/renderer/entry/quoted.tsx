import { Copy } from 'lucide-react';
import { useAction } from '../app/api.ts';
import { IconButton } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { Section } from './section.tsx';

/** Text to be read exactly, selected or copied. */
export function Quoted({ title, text }: { title: string; text: string }) {
  const copy = useAction('text.copy', () => toast('Copied the text'));
  return (
    <Section
      title={title}
      action={<IconButton icon={Copy} label="Copy text" onClick={() => copy.mutate({ text })} />}
    >
      <pre className="quoted selectable" tabIndex={0}>
        {text}
      </pre>
    </Section>
  );
}
