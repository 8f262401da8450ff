// Generators whose settings and front matter decide a page's address, so that only a link tells it.
import type { Framework } from './framework.ts';

export const docusaurus: Framework = {
  name: 'Docusaurus',
  detect: { packages: /^@docusaurus\/core$/ },
  pageSources: /\.mdx?$|^src\/pages\/.*\.[jt]sx?$/,
  programs: { 'front-end': 'docusaurus @docusaurus/core' },
};

export const vitepress: Framework = {
  name: 'VitePress',
  detect: { packages: /^vitepress$/ },
  pageSources: /\.md$/,
  programs: { 'front-end': 'vitepress' },
};

export const eleventy: Framework = {
  name: 'Eleventy',
  detect: { packages: /^@11ty\/eleventy$/ },
  kind: 'web',
  pageSources: /^(?!(?:.*\/)?_).*\.(?:md|njk|liquid|html)$/,
  builds: { folder: '_site', settings: /^\.?eleventy\.(?:config\.)?[cm]?[jt]s$/ },
  programs: { 'front-end': 'eleventy @11ty/eleventy' },
};

/** With Zola, which keeps its content alike. */
export const hugo: Framework = {
  name: 'Hugo',
  detect: { files: /^(?:hugo\.(?:toml|ya?ml|json)|config\.toml|archetypes)$/ },
  pageSources: /^content\/.*\.(?:md|html)$/,
  programs: { 'front-end': 'hugo zola' },
};

export const jekyll: Framework = {
  name: 'Jekyll',
  detect: { files: /^_config\.ya?ml$/ },
  pageSources: /^(?!_includes|_layouts).*\.(?:md|markdown|html)$/,
  builds: { folder: '_site', settings: /^_config\.ya?ml$/ },
  programs: { 'front-end': 'jekyll' },
  announcements: { address: /\bServer address: $/ },
};
