import { routerRoutes } from '../source/server/python-routers.ts';
import type { Framework } from './framework.ts';

export const flask: Framework = {
  name: 'Flask',
  routes: (code) =>
    routerRoutes(code, {
      app: /^(?:\w+\.)?(?:Flask|Quart|create_app)\(/,
      router: /^(?:\w+\.)?Blueprint\(/,
      add: { method: 'add_url_rule', handler: 'view_func' },
      mount: 'register_blueprint',
      prefix: 'url_prefix',
      replacesPrefix: true,
    }),
  tokenGuard: { on: /\bCSRFProtect\(/, exempt: /\.exempt\b/ },
  programs: { 'web server': 'flask gunicorn' },
};
