import type { Framework } from './framework.ts';

export const streamlit: Framework = {
  name: 'Streamlit',
  programs: { 'web server': 'streamlit' },
  busyMark: '[data-test-script-state=running]',
};
