import { mkdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeFolder, packageUsing } from '../../testing/folder.ts';
import { bundleIdOf } from './app-id.ts';
import { findProject } from './project.ts';
import { fileKindsOf } from './ui-files.ts';

test.each([
  ['web', { 'package.json': packageUsing('vite', 'react-dom') }],
  ['web', { 'index.html': '' }],
  ['server', { 'package.json': packageUsing('express') }],
  ['server', { 'manage.py': '' }],
  ['server', { 'run.py': '', 'shop/templates/cart.html': '' }],
  ['unknown', { 'plot.py': '' }],
  ['server', { 'build.gradle.kts': 'plugins { id("org.springframework.boot") }' }],
  ['phone', { 'package.json': packageUsing('react-native'), Gemfile: '' }],
  ['phone', { 'pubspec.yaml': 'dependencies:\n  flutter:\n    sdk: flutter' }],
  ['phone', { 'Shop.xcodeproj/project.pbxproj': '' }],
  ['phone', { 'build.gradle.kts': 'plugins { id("com.android.application") }' }],
  ['universal', { 'package.json': packageUsing('expo', 'react-dom', 'react-native-web') }],
  ['unknown', { 'package.json': '{ not json' }],
])('knows a %s project by %j', (kind, files) => {
  const folder = makeFolder({ ...files, '.git/HEAD': '' });
  expect(findProject(folder.at('src/screens'))).toMatchObject({ kind, root: folder.root });
});

test('an empty .git, as a sandbox leaves for a while, makes no repository', () => {
  const { at } = makeFolder({ 'shop/.git': '', 'shop/index.html': '' });
  mkdirSync(at('.git'));
  expect(findProject(at('shop'))).toMatchObject({ top: at('shop'), repository: undefined });
});

test('tells the projects of a monorepo apart, but not the native halves of one app', () => {
  const { at } = makeFolder({
    '.git/HEAD': '',
    'package.json': {},
    'site/package.json': packageUsing('next'),
    'app/package.json': packageUsing('react-native'),
    'app/android/build.gradle': 'android {}',
    'app/server/package.json': packageUsing('express'),
  });
  expect(findProject(at('site/pages'))).toMatchObject({ kind: 'web', root: at('site') });
  expect(findProject(at('app/android/src'))).toMatchObject({ kind: 'phone', root: at('app') });
  expect(findProject(at('app/server'))).toMatchObject({ kind: 'server', root: at('app/server') });
});

test.each([
  ['manage.py', 'shop/templates/shop', '.'],
  ['index.html', 'blog/first-post', '.'],
  ['package.json', 'public', '.'],
  ['go.mod', 'frontend', 'frontend'],
])('beside %s, an index.html in %s is of the project at %s', (manifest, folder, root) => {
  const files = { [manifest]: packageUsing('react-scripts'), [`${folder}/index.html`]: '' };
  const { at } = makeFolder(files);
  expect(findProject(at(folder), at('.')).root).toBe(at(root));
});

test('an index.html above the working folder claims no site below it', () => {
  const { at } = makeFolder({ 'index.html': '', 'site/index.html': '' });
  expect(findProject(at('site')).root).toBe(at('site'));
});

test("takes the app's bundle id, not that of its tests or its widget", () => {
  const ids = ['com.example.shop', 'com.example.shopTests', '"com.example.shop.widget"'];
  const pbxproj = ids.map((id) => `PRODUCT_BUNDLE_IDENTIFIER = ${id};`).join('\n');
  const { root } = makeFolder({ 'Shop.xcodeproj/project.pbxproj': pbxproj });
  expect(bundleIdOf(findProject(root))).toBe('com.example.shop');
});

describe('UI files', () => {
  const kindsOf = (names, files = {}) => {
    const { at } = makeFolder({ 'tests/app/.glance.json': {}, ...files });
    const kindOf = fileKindsOf(findProject(at('tests/app')));
    return [...new Set(names.split(' ').map((name) => kindOf(at(`tests/app/${name}`))))];
  };

  test('are known by their type, even in a project that lives under tests/', () => {
    const names = 'a.tsx a.jsx a.css a.scss a.sass a.less a.vue a.svelte a.swift a.kt a.dart A.TSX';
    expect(kindsOf(`${names} Latest.kt Contests.swift app/test/page.tsx`)).toEqual(['ui']);
  });

  test("include Astro, an app's index.html and Angular's templates, but no report", () => {
    const files = {
      'tests/app/package.json': packageUsing('@angular/core'),
      'tests/app/src/app/cart.ts': "@Component({\n  templateUrl: './cart.html',\n})",
      'tests/app/src/app/row.ts': "@Component({\n  template: '<p>Row</p>',\n})",
    };
    const names =
      'a.astro index.html src/index.html a.component.html src/app/cart.html src/app/row.ts';
    expect(kindsOf(names, files)).toEqual(['ui']);
    expect(kindsOf('docs/api/index.html stats.html src/app/cart.ts', files)).toEqual(['maybe']);
  });

  test('may include scripts, layouts and images', () => {
    const names = 'a.ts a.js a.html res/layout/main.xml Main.storyboard assets/logo.png';
    expect(kindsOf(names)).toEqual(['maybe']);
    expect(kindsOf('docs/intro.mdx src/content/guides/rye.md _posts/a.md')).toEqual(['maybe']);
  });

  test('are not tests, documents or packages', () => {
    const tests = 'a.test.tsx a.spec.jsx __tests__/a.tsx test/a.dart a_test.dart CartTests.swift';
    const others = 'app/src/androidTest/A.kt README.md pom.xml a.d.ts node_modules/x/a.css';
    expect(kindsOf(`${tests} ${others}`)).toEqual(['other']);
  });

  test('include server templates, but not those of mail or configuration', () => {
    const names =
      'a.html.erb a.jinja a.html.j2 a.blade.php a.twig a.hbs shop/templates/shop/a.html';
    expect(kindsOf(names)).toEqual(['ui']);
    expect(kindsOf('templates/emails/hi.html views/user_mailer/hi.html.erb')).toEqual(['maybe']);
    expect(kindsOf('nginx.conf.j2 database.yml.erb')).toEqual(['other']);
  });

  test.each([
    ['ui', 'export default function App() {\n  return (\n    <p>Hi</p>\n  );\n}'],
    ['ui', 'export const Row = ({ a }) => <Cell a={a} />;'],
    ['ui', 'const page = ok && <>{rows}</>;'],
    ['maybe', 'root.innerHTML = `<p>${a}</p>`; list.append("<li />");'],
    ['maybe', '// return <p>Hi</p>\nconst less = (a, b) => a <b;'],
  ])('count a .js file as %s when it holds %j', (kind, source) => {
    expect(kindsOf('a.js', { 'tests/app/a.js': source })).toEqual([kind]);
  });

  test('follow .glance.json', () => {
    const config = { uiFiles: ['*.erb', 'theme/', '!src/emails/**'], ignore: ['legacy'] };
    const files = { 'tests/app/.glance.json': config };
    expect(kindsOf('views/a.erb theme/colours.ts src/App.tsx', files)).toEqual(['ui']);
    expect(kindsOf('src/emails/Hi.tsx src/legacy/a.css', files)).toEqual(['other']);
  });
});
