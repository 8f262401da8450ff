import { routerRoutes } from '../source/server/python-routers.ts';
import type { Framework } from './framework.ts';

export const fastapi: Framework = {
  name: 'FastAPI',
  routes: (code) =>
    routerRoutes(code, {
      app: /^(?:\w+\.)?FastAPI\(/,
      router: /^(?:\w+\.)?APIRouter\(/,
      add: { method: 'add_api_route', handler: 'endpoint' },
      mount: 'include_router',
      prefix: 'prefix',
      replacesPrefix: false,
    }),
  programs: { 'web server': 'fastapi uvicorn hypercorn granian' },
};
