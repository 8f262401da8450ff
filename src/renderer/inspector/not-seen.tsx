import { finalNotice, unseenIn } from '../../shared/outcome.ts';
import { forUser } from '../../shared/user-wording.ts';
import { Section } from '../ui/section.tsx';
import { usePage } from '../work/work.ts';

/** What the edits touched and no view showed. */
export function NotSeen() {
  const { turn, summary, moment, entries } = usePage();
  const unseen = unseenIn(moment ? [moment] : entries);
  const notice = finalNotice(entries);
  // With no notice, all that Glance told the user is the agent's reason.
  const isPartial = notice?.finding?.code === 'partial';
  const said = unseen.length > 0 ? !notice && turn?.outcome : isPartial && forUser(notice);
  const remark = !moment && summary?.caveat && said;
  if (unseen.length === 0 && !remark) return null;
  return (
    <Section title="Not seen">
      <ul className="plain-list selectable">
        {unseen.map(({ file, route, why }) => (
          <li key={file ?? route}>
            <code>{file ?? route}</code>
            <p className="muted">{why}</p>
          </li>
        ))}
        {remark && <li>{remark}</li>}
      </ul>
    </Section>
  );
}
