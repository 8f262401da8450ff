import type { Framework } from './framework.ts';

export const mkdocs: Framework = {
  name: 'MkDocs',
  detect: { files: /^mkdocs\.ya?ml$/ },
  routes(code) {
    const settings = code
      .matching(/^mkdocs\.ya?ml$/)
      .map((file) => code.text(file))
      .join('\n');
    const folder = `${/^docs_dir: *["']?(?:\.\/)?([\w./-]*\w)/m.exec(settings)?.[1] ?? 'docs'}/`;
    const ending = /^use_directory_urls: *false/im.test(settings) ? '.html' : '/';
    return code
      .matching(/\.md$/)
      .filter((file) => file.startsWith(folder))
      .map((file) => ({
        pattern: `/${file
          .slice(folder.length)
          .replace(/(?<=^|\/)(?:index|README)\.md$/, '')
          .replace(/\.md$/, ending)}`,
        isPage: true,
        template: file === `${folder}index.md` ? file : folder,
        own: [file],
        wrappers: [],
        declaredIn: [],
      }));
  },
  pageSources: /\.md$/,
  programs: { 'front-end': 'mkdocs' },
};
