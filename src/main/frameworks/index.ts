import { angular } from './angular.ts';
import { astro } from './astro.ts';
import { django } from './django.ts';
import { expo } from './expo.ts';
import { express } from './express.ts';
import { fastapi } from './fastapi.ts';
import { flask } from './flask.ts';
import { flutter } from './flutter.ts';
import type { Framework } from './framework.ts';
import { go } from './go.ts';
import { laravel } from './laravel.ts';
import { mkdocs } from './mkdocs.ts';
import { next } from './next/index.ts';
import { nuxt } from './nuxt.ts';
import { otherFrontEnds, otherPhoneApps, otherServers } from './others.ts';
import { php } from './php.ts';
import { rails } from './rails.ts';
import { react } from './react.ts';
import { remix } from './remix.ts';
import { docusaurus, eleventy, hugo, jekyll, vitepress } from './site-generators.ts';
import { storybook } from './storybook.ts';
import { streamlit } from './streamlit.ts';
import { svelteKit } from './svelte-kit.ts';
import { tanstack } from './tanstack.ts';
import { vite } from './vite/index.ts';
import { vue } from './vue.ts';
import { webpack } from './webpack.ts';

export const FRAMEWORKS: Framework[] = [
  ...[vite, next, webpack, nuxt, expo, astro, svelteKit, remix, tanstack, react, vue, angular],
  ...[express, django, flask, fastapi, streamlit, rails, laravel, php, go],
  ...[mkdocs, docusaurus, vitepress, eleventy, hugo, jekyll, storybook],
  ...[flutter, otherFrontEnds, otherServers, otherPhoneApps],
];

/** The frameworks that a project's packages, and the names at its top, do not rule out. */
export const frameworksOf = (packages: string[], names: string[]): Framework[] =>
  FRAMEWORKS.filter(
    ({ detect }) =>
      !detect ||
      packages.some((name) => detect.packages?.test(name)) ||
      names.some((name) => detect.files?.test(name)),
  );
