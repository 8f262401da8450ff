import type { FormFacts } from '../../../../../shared/tree.ts';
import { fieldsOf } from '../built-in.ts';
import { digest } from './digest.ts';

/** The forms that the browser itself posts, drawn or not. No value is read. */
export const readForms = (indexes: Map<Element, number>): FormFacts[] =>
  [...document.querySelectorAll<HTMLFormElement>('form[method=post i]')].map((form) => {
    const fields = fieldsOf(form);
    const namesOf = (selector: string) =>
      fields.flatMap((field) => (field.matches(selector) && field.getAttribute('name')) || []);
    return {
      node: indexes.get(form),
      action: digest(
        URL.parse(form.getAttribute('action') ?? '', document.baseURI)?.pathname ?? '',
      ),
      visible: namesOf(':not([type=hidden])'),
      hidden: namesOf('[type=hidden]'),
    };
  });
