// Tools of which Glance knows no more than their names.
import type { Framework } from './framework.ts';

export const otherFrontEnds: Framework = {
  name: 'Other front ends',
  detect: { packages: /^(?:svelte|lit|gatsby|ember-source|parcel|tailwindcss)$/ },
  kind: 'web',
  // Solid's hydration script.
  serverMark: /_\$HY/,
  programs: { 'front-end': 'parcel gatsby ember ember-cli trunk' },
};

export const otherServers: Framework = {
  name: 'Other servers',
  detect: { packages: /^(?:@nestjs\/core|@hapi\/hapi)$/ },
  kind: 'server',
  programs: {
    'web server': String.raw`serve http-server live-server browser-sync sirv sirv-cli http\.server caddy`,
  },
  announcements: {
    // python -m http.server
    site: /^Serving HTTPS? on \S+ port \d+ \($/,
    // Parcel, Django, Flask, Rails, Laravel, Hugo, Flutter and many more
    server:
      /\b(?:running|listening|available|served|serving|started|ready|server)(?: \S+)? (?:at|on):?\s+[[(<]?$/i,
  },
};

export const otherPhoneApps: Framework = {
  name: 'Other phone apps',
  detect: { packages: /^(?:@nativescript\/core|@capacitor\/core|cordova-\w+)$/ },
  kind: 'phone',
};
