import { Camera, ScanEye } from 'lucide-react';
import { Button } from '../ui/button.tsx';
import { useBaseline, useCheck } from '../review/by-hand.ts';
import { ProfilePicker } from './profile-picker.tsx';
import { useCommand } from '../state/use-command.ts';

export function SidebarHeader() {
  const baseline = useBaseline();
  const check = useCheck();
  useCommand('baseline', () => baseline.mutate({}), !baseline.isPending);
  useCommand('check', () => check.mutate({}), !check.isPending);

  return (
    <div className="bar sidebar-header">
      <ProfilePicker />
      <Button
        icon={Camera}
        command="baseline"
        busy={baseline.isPending}
        onClick={() => baseline.mutate({})}
      >
        Baseline
      </Button>
      <Button
        icon={ScanEye}
        command="check"
        busy={check.isPending}
        onClick={() => check.mutate({})}
      >
        Check
      </Button>
    </div>
  );
}
