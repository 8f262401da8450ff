import { useState } from 'react';
import type { Defect } from '../../shared/check.ts';
import { isIgnored } from '../../shared/defects.ts';
import { baseName } from '../../shared/file-names.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { didIgnore, useHeed, useIgnored } from '../review/ignoring.ts';
import { useAction } from '../state/api.ts';

/** Overruling a defect, and its selector and cause, which are folded away. */
export function DefectActions({ entry, defect }: { entry: CheckEntry; defect: Defect }) {
  const { id: entry_id, project, check } = entry;
  const [open, setOpen] = useState(false);
  const ignored = useIgnored(project).defects.find((one) => isIgnored(defect, [one]));
  const heed = useHeed(ignored);
  const overrule = useAction('ignore.defect', (added) =>
    didIgnore(`Not a defect in ${baseName(added.project)}`, [added]),
  );
  const index = check.defects?.indexOf(defect) ?? -1;
  const inCode = [...new Set([defect.gist && defect.text, defect.selector])].filter(Boolean);
  return (
    <>
      {inCode.length > 0 && (
        <button className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Less' : 'More'}
        </button>
      )}
      {project && (
        <button
          className="link"
          data-ignored={!!ignored}
          onClick={
            ignored ? heed : () => overrule.isPending || overrule.mutate({ entry_id, index })
          }
        >
          {ignored ? 'Stop ignoring' : 'Not a defect'}
        </button>
      )}
      {open && <pre className="quoted selectable">{inCode.join('\n')}</pre>}
    </>
  );
}
