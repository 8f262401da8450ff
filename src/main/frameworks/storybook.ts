import type { Framework } from './framework.ts';

export const storybook: Framework = {
  name: 'Storybook',
  programs: { catalogue: String.raw`storybook @storybook/\S+ ladle histoire` },
  overlay: { marker: '.sb-show-errordisplay .sb-errordisplay', text: ['#error-message'] },
};
