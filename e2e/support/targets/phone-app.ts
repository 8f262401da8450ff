// What runs on a stand-in phone, and its screen in the formats of uiautomator and AXe.
import type { Box } from '../../../src/shared/signals.ts';
import { escapeMarkup } from '../../../src/shared/text.ts';

export interface NativeView {
  kind: 'text' | 'button' | 'field' | 'password' | 'list' | 'group';
  /** In pixels. */
  box: Box;
  text?: string;
  hint?: string;
  disabled?: boolean;
  children?: NativeView[];
}

export interface PhoneApp {
  screenshot(): Promise<Buffer>;
  /** The window, with all that shows in it. */
  views(): Promise<NativeView>;
  tap(x: number, y: number): unknown;
  swipe(dy: number): unknown;
  type(text: string): unknown;
  press(key: 'Backspace' | 'Enter'): unknown;
  back(): unknown;
  /** False if it takes no such link. */
  open(url: string): boolean | Promise<boolean>;
  setDark(isDark: boolean): unknown;
}

/** An iPhone's pixels to a point. */
export const POINT = 2;

const CLASSES = {
  text: 'android.widget.TextView',
  button: 'android.view.ViewGroup',
  field: 'android.widget.EditText',
  password: 'android.widget.EditText',
  list: 'android.widget.ScrollView',
  group: 'android.widget.FrameLayout',
};

export function asHierarchy(window: NativeView): string {
  const node = (view: NativeView, index: number): string => {
    const { kind, box, text = '', hint = '', disabled, children = [] } = view;
    // React Native gives a button's words as its description, and in a child too.
    const inner = kind === 'button' && text ? [{ kind: 'text', box, text } as const] : children;
    const corners = [box.x, box.y, box.x + box.w, box.y + box.h].map(Math.round);
    const attributes = {
      index,
      text: kind === 'button' ? '' : text || hint,
      'resource-id': '',
      class: CLASSES[kind],
      package: 'com.example.shop',
      'content-desc': kind === 'button' ? text : '',
      ...{ checkable: false, checked: false, clickable: kind === 'button', enabled: !disabled },
      ...{ scrollable: kind === 'list', password: kind === 'password', hint },
      bounds: `[${corners.slice(0, 2)}][${corners.slice(2)}]`,
    };
    const written = Object.entries(attributes).map(
      ([name, value]) => `${name}="${escapeMarkup(String(value)).replaceAll('\n', '&#10;')}"`,
    );
    return `<node ${written.join(' ')}>${inner.map(node).join('')}</node>`;
  };
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">${node(window, 0)}</hierarchy>`;
}

const TYPES = {
  text: 'StaticText',
  button: 'Button',
  field: 'TextField',
  password: 'TextField',
  list: 'Group',
  group: 'Group',
};

export function asAccessibility(window: NativeView): string {
  const node = ({ kind, box, text, hint, disabled, children = [] }: NativeView): object => {
    const isField = TYPES[kind] === 'TextField';
    return {
      AXLabel: (isField ? hint : text) ?? null,
      AXValue: isField ? (text ?? '') : null,
      AXUniqueId: null,
      type: TYPES[kind],
      role: `AX${TYPES[kind]}`,
      subrole: kind === 'password' ? 'AXSecureTextField' : null,
      enabled: !disabled,
      frame: { x: box.x / POINT, y: box.y / POINT, width: box.w / POINT, height: box.h / POINT },
      children: children.map(node),
    };
  };
  return JSON.stringify([{ ...node(window), type: 'Application', AXLabel: 'Shop' }]);
}
