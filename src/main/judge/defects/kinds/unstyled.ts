import type { PageSignals } from '../../../../shared/signals.ts';
import { count } from '../../../../shared/text.ts';
import type { Style, Tree, TreeNode } from '../../../../shared/tree.ts';
import { hasBorder } from '../../page/looks.ts';
import type { Finding } from '../finding.ts';
import { paintOf } from '../ink.ts';
import type { Layout } from '../layout.ts';

/** A page has lost its styles when this share of its styled elements have. A redesign swaps them. */
const LOST = 0.75;
/** Fewer elements than this are one component's, which an edit may well make plain. */
const ENOUGH = 8;
/** The font of a page that names none. */
const DEFAULT_FONT = /^"?(?:Times|Times New Roman|serif)"?$/;

/** The browser gives these a fill or a border by itself. */
const isWidget = ({ tag }: TreeNode) =>
  /^(?:button|input|select|textarea|hr|mark|fieldset|dialog|iframe)$/.test(tag);

const isDesigned = (style: Style): boolean =>
  /flex|grid/.test(style.display) ||
  style.position !== 'static' ||
  style.float !== 'none' ||
  style['border-radius'] !== '0px' ||
  hasBorder(style) ||
  paintOf(style['background-color']).alpha > 0;

/** A page that is drawn as bare markup, though it was not before or asks for a style sheet. */
export function findLostStyles(layout: Layout, page: PageSignals, before?: Tree): Finding[] {
  const { tree } = layout;
  const sheetFailed = page.failedRequests?.some(({ type }) => type === 'Stylesheet');
  const isBare = hasBrowserDefaults(tree);
  const lost = before && lostShare(before, tree);
  const wentBare = isBare && before && !hasBrowserDefaults(before);
  const unstyled = (lost !== undefined && lost >= LOST) || wentBare || (isBare && sheetFailed);
  if (!unstyled) return [];
  const fewer = before && before.sheets > tree.sheets;
  return [
    {
      kind: 'unstyled',
      box: tree.viewport,
      subject: '',
      group: '',
      severity: 1,
      who: 'The page',
      what: 'has lost its styles',
      why: fewer
        ? `it has ${count(tree.sheets, 'style sheet')}, and had ${before.sheets}`
        : undefined,
    },
  ];
}

function hasBrowserDefaults({ nodes, styles }: Tree): boolean {
  const body = nodes.find(({ tag }) => tag === 'body');
  if (!body || styles[body.style]!.margin !== '8px') return false;
  const plain = nodes.filter((node) => !isWidget(node));
  const isDefault = ({ style, text }: TreeNode) =>
    !isDesigned(styles[style]!) && (!text || DEFAULT_FONT.test(styles[style]!['font-family']));
  return plain.filter(isDefault).length >= 0.9 * plain.length;
}

/** Of the sorts of element that had a design and are still there, the share that have none now. */
function lostShare(before: Tree, after: Tree): number | undefined {
  const [was, now] = [designs(before), designs(after)];
  const kept = [...was].filter(([sort, designed]) => designed && now.has(sort));
  if (kept.length < ENOUGH) return undefined;
  return kept.filter(([sort]) => !now.get(sort)).length / kept.length;
}

/** For each sort of element, by its tag and classes, whether any has a design. */
function designs({ nodes, styles }: Tree): Map<string, boolean> {
  const sorts = new Map<string, boolean>();
  for (const node of nodes.filter((each) => !isWidget(each))) {
    const sort = `${node.tag} ${node.id} ${node.classes}`;
    sorts.set(sort, sorts.get(sort) || isDesigned(styles[node.style]!));
  }
  return sorts;
}
