// Reads the tree that AXe and idb print, which has one shape.
import { z } from 'zod';
import { attempt } from '../../system/attempt.ts';
import type { Element, Elements } from '../phone/elements.ts';

const Text = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);
const Node = z.object({
  type: Text,
  subrole: Text,
  AXLabel: Text,
  AXValue: Text,
  AXUniqueId: Text,
  enabled: z.boolean().catch(true),
  frame: z
    .object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })
    .catch({ x: 0, y: 0, width: 0, height: 0 }),
  get children() {
    return z.array(Node).nullish();
  },
});

const ROLES: Array<[RegExp, string]> = [
  [/TextField|SearchField|TextArea|TextView/, 'textbox'],
  [/Switch|Toggle/, 'switch'],
  [/CheckBox/, 'checkbox'],
  [/RadioButton|^Tab /, 'tab'],
  [/Button/, 'button'],
  [/Link/, 'link'],
  [/Slider/, 'slider'],
  [/Heading/, 'heading'],
  [/Image/, 'img'],
];

/** Nothing for the empty root that a simulator gives until its accessibility has started. */
export function parseAccessibility(output: string): Elements | undefined {
  const [app] = attempt(() => z.array(Node).parse([JSON.parse(output)].flat())) ?? [];
  if (!app?.frame.width || !app.frame.height) return undefined;
  // The tree does not tell what scrolls, so anything may.
  return { window: { ...elementOf(app), scrolls: true }, isInPoints: true };
}

function elementOf(node: z.infer<typeof Node>): Element {
  const { type: kind = 'Element', AXLabel: label, AXValue: value, frame } = node;
  const sort = `${kind} ${node.subrole ?? ''}`;
  const role = ROLES.find(([name]) => name.test(sort))?.[1];
  const isPassword = /Secure/.test(sort);
  const isToggle = role === 'switch' || role === 'checkbox';
  // A row of settings draws its value beside its label.
  const shown = role || !value || value === label ? label : [label, value].join(' ').trim();
  return {
    kind,
    role,
    box: { x: frame.x, y: frame.y, w: frame.width, h: frame.height },
    id: node.AXUniqueId || undefined,
    label: shown || undefined,
    text: kind === 'StaticText' || role === 'heading' ? shown : undefined,
    value: role === 'textbox' && !isPassword ? value : undefined,
    isPassword,
    checked: isToggle ? value === '1' : undefined,
    disabled: !node.enabled || undefined,
    children: node.children?.map(elementOf) ?? [],
  };
}
