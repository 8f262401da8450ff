// The kinds of a project's files, by their endings.

export const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A program's source, for a server or a browser. */
export const CODE = /\.(?:py|rb|php|go|java|cs|exs?|[cm]?[jt]sx?)$/;
/** Markup with a script in it. */
export const SCRIPTED_MARKUP = /\.(?:vue|svelte|astro)$/;
export const COMPONENT = /\.(?:[jt]sx|vue|svelte|astro)$/i;
export const STYLE = /\.(?:s?css|sass|less|styl|pcss)$/i;
/** A style sheet whose rules stand in braces. */
export const SHEET = /\.(?:[sp]?css|less)$/i;
/** Styles and scripts that no browser takes as they are. */
export const NEEDS_COMPILER = /\.(?:s[ac]ss|less|styl|pcss|tsx?|jsx)$/i;
export const MARKDOWN = /\.mdx?$/i;
export const MEDIA = /\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|otf|mp4|webm)$/i;
/** A template that is written in HTML's own tags. */
export const MARKUP =
  /\.(?:html?|jinja2?|j2|erb|twig|hbs|handlebars|mustache|ejs|njk|nunjucks|liquid|php|tmpl|gohtml|[hl]?eex)$/i;
export const TEMPLATE = new RegExp(`${MARKUP.source}|\\.(?:haml|slim|pug|jade)$`, 'i');

/** The files that may use others, or put words on a page. */
export const isFrontEnd = (file: string): boolean =>
  [SCRIPT, SCRIPTED_MARKUP, STYLE, MARKDOWN, TEMPLATE].some((language) => language.test(file));
