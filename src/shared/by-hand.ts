/** The session of whatever a person does by hand, with no agent behind it. */
export const BY_HAND = 'manual';
