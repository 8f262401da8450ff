import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface Props {
  title: string;
  description: string;
  busy: boolean;
  onDelete: () => void;
  onClose: () => void;
}

export function ConfirmDelete({ busy, onDelete, ...props }: Props) {
  const footer = (
    <>
      <Button onClick={props.onClose}>Cancel</Button>
      <Button look="danger" busy={busy} onClick={onDelete}>
        Delete
      </Button>
    </>
  );
  return <Dialog width={400} footer={footer} {...props} />;
}
