/** Whether an off switch is set in the agent's environment, read as the Hermes plugin reads it. */
export const isSet = (name: 'GLANCE_OFF' | 'EYES_OFF'): boolean =>
  !['', '0', 'false', 'no'].includes((process.env[name] ?? '').trim().toLowerCase());
