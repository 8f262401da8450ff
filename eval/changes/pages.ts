import { buttons, icon, NOUNS, picture, price, sentence } from './parts.ts';
import type { Random } from './random.ts';

interface Template {
  name: string;
  viewport: { width: number; height: number };
  scale: number;
  body(random: Random): string;
}

const each = (random: Random, count: number, render: (noun: string) => string) =>
  random.some(NOUNS, count).map(render).join('');
const words = (tag: string, text: string) => `<${tag} class="words">${text}</${tag}>`;
const amount = (random: Random) => `<span class="number">${price(random)}</span>`;

export const TEMPLATES: Template[] = [
  {
    name: 'checkout',
    viewport: { width: 402, height: 874 },
    scale: 3,
    body: (r) => `<div class="stack pad">${words('h1', r.pick(NOUNS))}
      <div class="card block">${each(r, 4, (noun) => `<div class="item ruled line"><div class="fill">${words('div', noun)}${words('small', sentence(r, 3))}</div>${amount(r)}</div>`)}</div>
      <h2 class="number block">Total ${price(r)}</h2>
      <div class="stack block">${buttons(r, 2)}</div>${words('small', sentence(r, 11))}</div>`,
  },
  {
    name: 'settings',
    viewport: { width: 412, height: 892 },
    scale: 2.625,
    body: (r) => `<div class="bar">${words('h2', r.pick(NOUNS))}</div>
      <div class="stack pad"><div class="line block">${buttons(r, 2)}</div>
      <div class="block">${each(r, 16, (noun) => `<div class="item ruled line">${icon(r)}<div class="fill">${words('span', noun)}</div>${r.pick([amount(r), '<small>On</small>', '<small>Off</small>'])}</div>`)}</div></div>
      <div class="bar tabs line">${['Home', 'Search', 'Account'].map((tab) => `<small>${tab}</small>`).join('')}</div>`,
  },
  {
    name: 'feed',
    viewport: { width: 375, height: 812 },
    scale: 2,
    body: (r) => `<div class="stack pad"><div class="line">${icon(r)}${words('h2', 'Today')}</div>
      ${each(r, 3, (noun) => `<div class="card stack block">${picture(r, 110)}${words('h2', noun)}<p class="item words">${sentence(r, 9)}</p><div class="line">${buttons(r, 1)}${amount(r)}</div></div>`)}</div>`,
  },
  {
    name: 'dashboard',
    viewport: { width: 1280, height: 800 },
    scale: 1,
    body: (r) => `<div class="line" style="align-items:start">
      <div class="stack pad" style="width:230px">${each(r, 6, (noun) => `<div class="item line">${icon(r)}${words('span', noun)}</div>`)}</div>
      <div class="stack pad fill"><div class="line"><div class="fill">${words('h1', r.pick(NOUNS))}</div>${buttons(r, 3)}</div>
      <div class="line block">${each(r, 4, (noun) => `<div class="card fill">${words('small', noun)}<h1 class="number">${price(r)}</h1></div>`)}</div>
      <div class="card block"><table style="table-layout:fixed">${each(r, 7, (noun) => `<tr class="item"><td>${words('span', noun)}<td>${words('span', sentence(r, 2))}<td>${amount(r)}<td>Edit</tr>`)}</table></div></div></div>`,
  },
  {
    name: 'landing',
    viewport: { width: 1440, height: 900 },
    scale: 1,
    body: (
      r,
    ) => `<div class="bar line" style="gap:36px">${icon(r)}<div class="fill"></div>${each(r, 3, (noun) => words('span', noun))}</div>
      <div class="stack" style="padding:56px 160px;gap:28px;align-items:center;text-align:center">
      <div class="words block" style="font-size:52px;font-weight:700">${sentence(r, 4)}</div>
      <p class="item words" style="max-width:560px">${sentence(r, 18)}</p><div class="line block">${buttons(r, 2)}</div>
      <div class="line block" style="width:100%;gap:28px;align-items:start">${each(r, 3, (noun) => `<div class="card stack fill">${picture(r, 150)}${words('h2', noun)}<small class="item">${sentence(r, 5)}</small></div>`)}</div></div>`,
  },
  {
    name: 'form',
    viewport: { width: 1024, height: 720 },
    scale: 1.5,
    body: (r) => `<div class="card stack" style="width:460px;margin:36px auto;padding:28px">
      <div class="line">${icon(r)}${words('h1', r.pick(NOUNS))}</div>
      ${each(r, 3, (noun) => `<div class="item block">${words('div', noun)}<div class="field">${words('span', sentence(r, 2))}</div></div>`)}
      <div class="number">Due today ${price(r)}</div>
      <div class="line block" style="justify-content:end">${buttons(r, 2)}</div>${words('small', sentence(r, 6))}</div>`,
  },
];
