import { CircleAlert, Info, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { create } from 'zustand';

interface Message {
  id: number;
  text: string;
  tone?: 'bad';
  /** Goes as soon as one with no action would. */
  brief?: boolean;
  action?: { label: string; run: () => void };
}

const useLatest = create<{ message?: Message }>(() => ({}));

/** Says something in passing, in place of whatever was said before. */
export function toast(text: string, options: Omit<Message, 'id' | 'text'> = {}): void {
  useLatest.setState(({ message }) => ({
    message: { id: (message?.id ?? 0) + 1, text, ...options },
  }));
}

export function Toasts() {
  const { message } = useLatest();
  return (
    <Toast.Provider>
      {message && (
        <Toast.Root
          key={message.id}
          className="toast"
          data-tone={message.tone ?? 'plain'}
          duration={message.tone || (message.action && !message.brief) ? 12_000 : 4000}
        >
          {message.tone ? <CircleAlert className="toned" /> : <Info className="toned" />}
          <Toast.Description className="grow selectable">{message.text}</Toast.Description>
          {message.action && (
            <Toast.Action
              className="button"
              altText={message.action.label}
              onClick={message.action.run}
            >
              {message.action.label}
            </Toast.Action>
          )}
          <Toast.Close className="button quiet icon" aria-label="Dismiss">
            <X />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className="toasts" />
    </Toast.Provider>
  );
}
