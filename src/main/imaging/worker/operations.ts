import * as media from './media/operations.ts';
import * as report from './report/operations.ts';
import * as screens from './screens/operations.ts';

/** Everything that main can ask of the worker. Each takes one request. */
export const operations = { ...screens, ...media, ...report };
