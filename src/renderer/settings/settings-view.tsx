import type { ReactNode } from 'react';
import { useAnswer } from '../app/api.ts';
import { ViewHeader } from '../app/view-header.tsx';
import { Awaiting } from '../ui/states.tsx';
import { LimitSetting, SwitchSetting, TextSetting, useSave } from './fields.tsx';
import './settings.css';
import { Storage } from './storage.tsx';

export function SettingsView() {
  const query = useAnswer('settings.get', {});
  const save = useSave();
  const settings = query.data;
  const text = (key: 'browser' | 'storage_state' | 'cdp_url') => ({
    value: settings?.[key] ?? '',
    onSave: (value: string) => save({ [key]: value || null }),
  });

  return (
    <>
      <ViewHeader>
        <h1>Settings</h1>
      </ViewHeader>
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
              hint="Only while this window is not in front."
              on={settings.notifications}
              onSave={(notifications) => save({ notifications })}
            />
          </Group>
          <Group title="History">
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
            <TextSetting
              label="Allowed hosts"
              hint="Hosts beyond this computer that an agent may name."
              placeholder="staging.example.com, 192.168.1.20"
              value={settings.allowed_hosts.join(', ')}
              onSave={(hosts) => save({ allowed_hosts: hosts.split(/[\s,]+/).filter(Boolean) })}
            />
            <TextSetting
              label="Browser"
              hint="The path of Chrome, Chromium or Edge."
              placeholder="Found automatically"
              {...text('browser')}
            />
            <TextSetting
              label="Saved login"
              hint="A Playwright storage state, for pages behind a login."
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
