// Draws Glance's compare image as a before and after slider in Hermes Desktop's chat.
import * as sdk from '@hermes/plugin-sdk';
import { useEffect, useState } from 'react';
import { jsx, jsxs } from 'react/jsx-runtime';

export default {
  id: 'glance',
  name: 'Glance',
  register(ctx) {
    // An older Desktop has no such area, and shows the image as it is.
    if (typeof sdk.TOOL_MEDIA_RENDERER_AREA !== 'string') return;
    ctx.register({
      id: 'check',
      area: sdk.TOOL_MEDIA_RENDERER_AREA,
      data: { tools: ['glance_check'], render: (props) => jsx(Check, props) },
    });
  },
};

/** A phone is shown this tall, and a long page scrolls within it. */
const MAX_HEIGHT = 560;
const MIN_WIDTH = 240;
const MAX_WIDTH = 640;

const STYLES = `
.glance-check { margin: 0; max-width: 100%; font-size: 13px; line-height: 1.4 }
.glance-check figcaption { margin-top: 8px; overflow-wrap: anywhere }
.glance-check strong { margin-right: 6px }
.glance-scroll { max-height: ${MAX_HEIGHT}px; overflow: hidden auto; border-radius: 10px;
  outline: 1px solid #8885 }
.glance-scroll:has(:focus-visible) { outline: 2px solid #3b82f6 }
.glance-stage { position: relative; background: #8882 }
.glance-layer { position: absolute; inset: 0 }
.glance-side { position: absolute; top: 0; left: 0; overflow: hidden }
.glance-side img { position: absolute; max-width: none; max-height: none; margin: 0 }
.glance-stage input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0;
  opacity: 0; cursor: ew-resize; appearance: none; touch-action: pan-y }
.glance-stage input::-webkit-slider-thumb { appearance: none; width: 1px; height: 100vh }
.glance-divider { position: absolute; top: 0; bottom: 0; width: 2px; margin-left: -1px;
  background: #fff; box-shadow: 0 0 0 1px #0006 }
.glance-divider::after { content: '↔'; position: sticky; top: 45%; display: block; width: 26px;
  margin-left: -12px; border-radius: 50%; background: #fff; color: #111; text-align: center;
  line-height: 26px; box-shadow: 0 1px 4px #0008 }
.glance-labels { display: flex; justify-content: space-between; margin-bottom: 4px;
  font-size: 11px; opacity: 0.75 }
`;

function Check({ file, result, fallback }) {
  const check = readCheck(result);
  const [source, setSource] = useState(null);
  useEffect(() => {
    let current = true;
    setSource(null);
    file.resolveUrl().then(
      (url) => current && setSource(url),
      () => {},
    );
    return () => {
      current = false;
    };
    // Desktop may pass a new `file` object for the same path on every render.
  }, [file.path]);

  if (!source || !check?.layout?.before || check.compare_png !== file.path) return fallback ?? null;
  return jsx(Slider, { check, source, onError: () => setSource(null) });
}

function Slider({ check, source, onError }) {
  const [split, setSplit] = useState(50);
  const { layout } = check;
  // Frames of different sizes share a stage that holds both, so neither is stretched.
  const stage = {
    w: Math.max(layout.before.w, layout.after.w),
    h: Math.max(layout.before.h, layout.after.h),
  };
  const ratio = (stage.w * layout.width) / (stage.h * layout.height);
  const width = Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, Math.floor(MAX_HEIGHT * ratio)));

  const layer = (side, alt, clipPath) =>
    jsx('div', {
      className: 'glance-layer',
      style: { clipPath },
      children: jsx(Side, { region: layout[side], stage, image: { src: source, alt, onError } }),
    });
  const range = jsx('input', {
    type: 'range',
    value: split,
    onChange: (event) => setSplit(Number(event.target.value)),
    'aria-label': 'Before and after',
    'aria-valuetext': `${split}% before`,
  });
  const layers = jsxs('div', {
    className: 'glance-stage',
    style: { aspectRatio: String(ratio) },
    children: [
      layer('before', 'Before', `inset(0 ${100 - split}% 0 0)`),
      layer('after', 'After', `inset(0 0 0 ${split}%)`),
      jsx('div', { className: 'glance-divider', style: { left: `${split}%` } }),
      range,
    ],
  });
  return jsxs('figure', {
    className: 'glance-check',
    style: { width },
    children: [
      jsx('style', { children: STYLES }),
      jsxs('div', {
        className: 'glance-labels',
        'aria-hidden': true,
        children: [jsx('span', { children: 'Before' }), jsx('span', { children: 'After' })],
      }),
      jsx('div', { className: 'glance-scroll', children: layers }),
      jsxs('figcaption', {
        children: [
          jsx('strong', { children: `${check.failing ? '✕' : '✓'} ${check.verdict}` }),
          String(check.reason),
        ],
      }),
    ],
  });
}

/** One frame, cut out of the compare image. */
function Side({ region, stage, image }) {
  const percent = (fraction) => `${fraction * 100}%`;
  return jsx('div', {
    className: 'glance-side',
    style: { width: percent(region.w / stage.w), height: percent(region.h / stage.h) },
    children: jsx('img', {
      ...image,
      draggable: false,
      style: {
        width: percent(1 / region.w),
        height: percent(1 / region.h),
        left: percent(-region.x / region.w),
        top: percent(-region.y / region.h),
      },
    }),
  });
}

/** A result comes as an object, as JSON text, or as the parts that went to a model that can see. */
function readCheck(result) {
  if (Array.isArray(result)) return readCheck(result.find((part) => part?.type === 'text')?.text);
  if (typeof result !== 'string') {
    return result?.verdict ? result : result && readCheck(result.content ?? result.text_summary);
  }
  try {
    // Hermes may put a line after the JSON, such as a stand-in for the image.
    return readCheck(JSON.parse(result.replace(/(?<=[}\]])\n+\[[^{}\n]*$/, '')));
  } catch {
    return undefined;
  }
}
