export { drawContactSheet, drawStill } from './contact-sheet.ts';
export { readImage } from './read-image.ts';
export { drawWaveform } from './waveform.ts';
