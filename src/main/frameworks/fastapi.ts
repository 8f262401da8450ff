import { decoratedRoutes } from '../source/server/decorated-routes.ts';
import type { Framework } from './framework.ts';

export const fastapi: Framework = {
  name: 'FastAPI',
  routes: (code) =>
    decoratedRoutes(code, {
      app: /^(?:\w+\.)?FastAPI\(/,
      router: /^(?:\w+\.)?APIRouter\(/,
      mount: 'include_router',
      prefix: 'prefix',
      replacesPrefix: false,
    }),
  programs: { 'web server': 'fastapi uvicorn hypercorn granian' },
};
