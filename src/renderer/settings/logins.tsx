import { projectName } from '../history/project-names.ts';
import { refresh, useAction, useAnswer } from '../state/api.ts';
import { didForGood } from '../state/undo.ts';
import { Button } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { Setting } from './fields.tsx';

/** A row for each project in the history. */
export function Logins() {
  const projects = useAnswer('history.projects', {}).data?.projects ?? [];
  if (projects.length === 0)
    return (
      <Setting label="No projects yet" hint="Run glance login in a project's folder.">
        {null}
      </Setting>
    );
  return projects.map((root) => (
    <ProjectLogin key={root} cwd={root} name={projectName(root, projects)} />
  ));
}

function ProjectLogin({ cwd, name }: { cwd: string; name: string }) {
  const savedAt = useAnswer('login.status', { cwd }).data?.saved_at;
  const tell = ({ reason }: { reason: string }) => {
    didForGood('A change of login');
    toast(reason);
    return refresh('login.status');
  };
  const login = useAction('login', tell);
  const logout = useAction('logout', tell);
  const status = savedAt
    ? `Saved on ${new Date(savedAt).toLocaleDateString(undefined, { dateStyle: 'medium' })}.`
    : 'No login is saved.';

  return (
    <Setting
      label={name}
      hint={login.isPending ? 'Sign in in the browser that opens, then close it.' : status}
      wraps={false}
    >
      {savedAt && (
        <Button
          look="quiet"
          aria-label={`Forget the login for ${name}`}
          onClick={() => logout.mutate({ cwd })}
        >
          Forget
        </Button>
      )}
      <Button
        busy={login.isPending}
        aria-label={`Sign in to ${name}`}
        onClick={() => login.mutate({ cwd })}
      >
        Sign in…
      </Button>
    </Setting>
  );
}
