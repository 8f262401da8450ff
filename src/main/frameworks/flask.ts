import { decoratedRoutes } from '../source/server/decorated-routes.ts';
import type { Framework } from './framework.ts';

export const flask: Framework = {
  name: 'Flask',
  routes: (code) =>
    decoratedRoutes(code, {
      app: /^(?:\w+\.)?(?:Flask|Quart|create_app)\(/,
      router: /^(?:\w+\.)?Blueprint\(/,
      mount: 'register_blueprint',
      prefix: 'url_prefix',
      replacesPrefix: true,
    }),
  programs: { 'web server': 'flask gunicorn' },
};
