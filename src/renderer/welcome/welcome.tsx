import { useIsMutating } from '@tanstack/react-query';
import { FileDown, Play, Stethoscope, Undo2 } from 'lucide-react';
import { useDemo } from '../review/by-hand.ts';
import { openPage } from '../state/ui.ts';
import type { Item } from '../review/items.ts';
import { Button } from '../ui/button.tsx';
import { Logo } from '../ui/logo.tsx';
import './welcome.css';

/** The first run. */
export function Welcome() {
  return (
    <div className="welcome">
      <Logo />
      <h1>See what your agent made</h1>
      <p className="muted">
        Glance has your agent look at the screens and media it changed before it says done. Every
        look lands here.
      </p>
      <WelcomeActions />
      <ul className="card">
        <li>
          <Stethoscope /> Doctor connects your agent and finds your simulator or dev server.
        </li>
        <li>
          <Undo2 /> Approve a change, or draw a box on it and tell the agent.
        </li>
        <li>
          <FileDown /> Drop two images here to compare them, or a video to measure it.
        </li>
      </ul>
    </div>
  );
}

export function WelcomeActions() {
  const demo = useDemo();
  const playing = useIsMutating({ mutationKey: ['demo'] }) > 0;
  return (
    <div className="buttons welcome-actions">
      <Button look="primary" icon={Stethoscope} onClick={() => openPage('doctor')}>
        Set up with Doctor
      </Button>
      <Button icon={Play} busy={playing} onClick={() => demo.mutate({})}>
        Play the demo
      </Button>
    </div>
  );
}

/** A press of Check with nothing to look at, which does not end the first run. */
export const isCheckOfNothing = (item: Item): boolean =>
  item.kind === 'check' && item.source === 'manual' && item.check.verdict === 'NO_TARGET';
