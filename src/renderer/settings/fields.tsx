import { Switch } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { useSave } from '../state/use-save.ts';
import { toast } from '../ui/toasts.tsx';

interface Labelled {
  label: string;
  hint: string;
}

export function Setting({
  label,
  hint,
  wraps = true,
  children,
}: Labelled & { wraps?: boolean; children: ReactNode }) {
  return (
    <div className={wraps ? 'setting wraps' : 'setting'}>
      <div className="about">
        <strong>{label}</strong>
        <p className="muted">{hint}</p>
      </div>
      {children}
    </div>
  );
}

export function SwitchSetting({
  on,
  onSave,
  children,
  ...about
}: Labelled & { on: boolean; onSave: (on: boolean) => void; children?: ReactNode }) {
  return (
    <Setting {...about} wraps={false}>
      {children}
      <Switch.Root
        className="switch"
        aria-label={about.label}
        checked={on}
        onCheckedChange={onSave}
      >
        <Switch.Thumb />
      </Switch.Root>
    </Setting>
  );
}

export function TextSetting({ label, hint, ...input }: Labelled & InputProps) {
  return (
    <Setting label={label} hint={hint}>
      <SavedInput className="field long" aria-label={label} {...input} />
    </Setting>
  );
}

export function ChoiceSetting<Value extends string>({
  value,
  options,
  onSave,
  ...about
}: Labelled & { value: Value; options: Record<Value, string>; onSave: (value: Value) => void }) {
  return (
    <Setting {...about} wraps={false}>
      <select
        className="field"
        aria-label={about.label}
        value={value}
        onChange={({ target }) => onSave(target.value as Value)}
      >
        {Object.entries<string>(options).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </Setting>
  );
}

/** A number that can be turned off. */
export function LimitSetting({
  name,
  unit,
  value,
  ...about
}: Labelled & { name: 'retention_days' | 'retention_mb'; unit: string; value: number | null }) {
  const save = useSave();
  return (
    <SwitchSetting
      {...about}
      on={value !== null}
      onSave={(on) => save({ [name]: on ? DEFAULT_SETTINGS[name] : null })}
    >
      {value !== null && (
        <label className="limit muted">
          <SavedInput
            className="field"
            type="number"
            min={1}
            required
            value={`${value}`}
            onSave={(text, onError) => save({ [name]: Number(text) }, { onError })}
          />
          {unit}
        </label>
      )}
    </SwitchSetting>
  );
}

type InputProps = ComponentProps<'input'> & {
  value: string;
  onSave: (value: string, onRefused: () => void) => void;
};

/** Saves on Enter or on leaving, since half a number would be a different limit. */
function SavedInput({ value, onSave, ...props }: InputProps) {
  function save(input: HTMLInputElement) {
    if (input.validity.valid) {
      const typed = input.value.trim();
      // A value that is accepted comes back as a new field. One that is refused must not stay.
      if (typed !== value) onSave(typed, () => (input.value = value));
      return;
    }
    // Left in the field, a refused limit would pass for the one in force.
    input.value = value;
    toast(`A limit is a whole number, 1 or more. This one stays at ${value}.`, { tone: 'bad' });
  }
  return (
    <input
      key={value}
      defaultValue={value}
      onBlur={({ target }) => save(target)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') currentTarget.value = value;
        if (key === 'Enter' || key === 'Escape') currentTarget.blur();
      }}
      {...props}
    />
  );
}
