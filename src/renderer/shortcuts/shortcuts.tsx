import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { COMMAND_GROUPS } from '../../shared/commands.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Keys } from '../ui/keys.tsx';
import './shortcuts.css';

export function Shortcuts() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <CommandButton icon={Keyboard} command="shortcuts" run={() => setOpen(true)} />
      {open && (
        <Dialog
          title="Keyboard shortcuts"
          description="Drag a picture to pan it. Pinch, or scroll with Ctrl or ⌘ held, to zoom."
          width={860}
          onClose={() => setOpen(false)}
        >
          <div className="shortcuts" tabIndex={0}>
            {Object.entries(COMMAND_GROUPS).map(([group, commands]) => (
              <section key={group}>
                <h3>{group}</h3>
                <dl>
                  {Object.values(commands).map(({ label, keys }) => (
                    <div key={label}>
                      <dt>{label.replace('…', '')}</dt>
                      <dd>
                        <Keys keys={keys[0]} />
                      </dd>
                    </div>
                  ))}
                </dl>
              </section>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
