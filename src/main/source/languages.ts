export const SCRIPT = /\.[cm]?[jt]sx?$/;
/** Markup with a script in it. */
export const COMPONENT = /\.(?:vue|svelte|astro)$/;
export const STYLE = /\.(?:s?css|sass|less)$/;
export const MARKDOWN = /\.mdx?$/i;
export const TEMPLATE =
  /\.(?:html?|jinja2?|j2|erb|haml|slim|twig|hbs|handlebars|ejs|pug|jade|njk|liquid|php|tmpl|gohtml)$/;

/** The files that may use others, or put words on a page. */
export const isFrontEnd = (file: string): boolean =>
  [SCRIPT, COMPONENT, STYLE, MARKDOWN, TEMPLATE].some((language) => language.test(file));
