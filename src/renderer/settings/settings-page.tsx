import type { ReactNode } from 'react';
import { EDITORS } from '../../shared/labels.ts';
import { useAnswer } from '../state/api.ts';
import { useSave } from '../state/use-save.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { Awaiting } from '../ui/states.tsx';
import { ChoiceSetting, LimitSetting, SwitchSetting, TextSetting } from './fields.tsx';
import { Logins } from './logins.tsx';
import './settings.css';
import { Storage } from './storage.tsx';

export function SettingsPage() {
  const query = useAnswer('settings.get', {});
  const save = useSave();
  const fault = useAnswer('notifications.fault', {}).data?.fault;
  const settings = query.data;
  const text = (key: 'browser' | 'storage_state' | 'cdp_url') => ({
    value: settings?.[key] ?? '',
    onSave: (value: string, onError: () => void) => save({ [key]: value || null }, { onError }),
  });

  return (
    <>
      <PageHeader>
        <h1>Settings</h1>
      </PageHeader>
      {settings ? (
        <div className="page">
          <Group title="Checks">
            <SwitchSetting
              label="Show the agent its work"
              hint="It gets the compare image of each pass. A text-only model costs one vision call for it."
              on={settings.vision}
              onSave={(vision) => save({ vision })}
            />
            <SwitchSetting
              label="Attach the image to the reply"
              hint="This sends a screenshot into the chat. Turn it off in a group."
              on={settings.attach}
              onSave={(attach) => save({ attach })}
            />
            <SwitchSetting
              label="Notify me of a failing check"
              hint={
                fault
                  ? `The system refused the last one, so Glance marks its icon in the Dock or taskbar instead. It said: ${fault}`
                  : 'Only while this window is not in front.'
              }
              on={settings.notifications}
              onSave={(notifications) => save({ notifications })}
            />
          </Group>
          <Group title="Logins">
            <Logins />
          </Group>
          <Group title="History">
            <SwitchSetting
              label="Keep prompts, replies and diffs"
              hint="For each turn's page. They stay on this computer, and what looks like a secret is left out."
              on={settings.turn_details}
              onSave={(turn_details) => save({ turn_details })}
            />
            <ChoiceSetting
              label="Editor"
              hint="Opens the files of a turn."
              value={settings.editor ?? ''}
              options={{ '': 'The first found', ...EDITORS }}
              onSave={(editor) => save({ editor: editor || null })}
            />
            <LimitSetting
              name="retention_days"
              label="Delete old entries"
              hint="Pinned entries and live baselines are kept."
              unit="days"
              value={settings.retention_days}
            />
            <LimitSetting
              name="retention_mb"
              label="Limit the size"
              hint="The oldest entries go first."
              unit="MB"
              value={settings.retention_mb}
            />
            <Storage />
          </Group>
          <Group title="Web pages">
            <ChoiceSetting
              label="A new defect"
              hint="Such as text that is cut off, covered or unreadable."
              value={settings.defects}
              options={{ fail: 'Fails the check', warn: 'Is a warning', off: 'Is not looked for' }}
              onSave={(defects) => save({ defects })}
            />
            <SwitchSetting
              label="Try the controls of an edit"
              hint="Glance clicks them in a sealed copy of the page, from which nothing is sent."
              on={settings.try_controls}
              onSave={(try_controls) => save({ try_controls })}
            />
            <TextSetting
              label="Allowed hosts"
              hint="Hosts beyond this computer that an agent may name."
              placeholder="staging.example.com, 192.168.1.20"
              value={settings.allowed_hosts.join(', ')}
              onSave={(hosts, onError) =>
                save({ allowed_hosts: hosts.split(/[\s,]+/).filter(Boolean) }, { onError })
              }
            />
            <TextSetting
              label="Browser"
              hint="The path of Chrome, Chromium or Edge."
              placeholder="Found automatically"
              {...text('browser')}
            />
            <TextSetting
              label="Saved login"
              hint="A Playwright storage state, for projects with no login of their own."
              placeholder="None"
              {...text('storage_state')}
            />
            <TextSetting
              label="Your own browser"
              hint="Its CDP address. Its tabs are never reloaded or resized."
              placeholder="None"
              {...text('cdp_url')}
            />
          </Group>
        </div>
      ) : (
        <Awaiting query={query} failure="The settings could not be read" />
      )}
    </>
  );
}

const Group = ({ title, children }: { title: string; children: ReactNode }) => (
  <section aria-label={title}>
    <h2>{title}</h2>
    <div className="card">{children}</div>
  </section>
);
