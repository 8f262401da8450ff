import { useAction } from '../state/api.ts';
import { toast } from '../ui/toasts.tsx';

export const useExport = () =>
  useAction('report.save', ({ path }) => path && toast(`Saved ${path}`));
