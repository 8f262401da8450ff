export { drawContactSheet, drawStill } from './contact-sheet.ts';
export { drawOverview } from './overview.ts';
export { readImage } from './read-image.ts';
export { drawPdfPage, readPdf } from './read-pdf.ts';
export { drawWaveform } from './waveform.ts';
