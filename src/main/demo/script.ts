interface DemoEdit {
  /** What the pretend agent does. */
  says: string;
  /** Each is a file of the sample shop, a text in it, and its replacement. */
  patches: Array<[file: string, from: string, to: string]>;
}

export const DEMO_PROMPT = 'Make the order button green, and charge $5 for delivery';
export const DEMO_REPLY = 'The button is green, and the total now includes $5 for delivery.';

/** The pretend agent needs five tries. */
export const DEMO_EDITS: DemoEdit[] = [
  {
    says: 'Colour the button, under a class name that nothing has',
    patches: [['basket.css', '.order {', '.checkout {\n  background: #15803d;\n}\n.order {']],
  },
  {
    says: 'Charge for delivery, from settings that do not exist',
    patches: [['basket.js', 'const delivery = 0;', 'const delivery = settings.delivery;']],
  },
  {
    says: 'Fix the crash, but forget to draw the basket',
    patches: [
      ['basket.js', 'settings.delivery', '5'],
      ['basket.js', 'innerHTML = basket();', "innerHTML = '';"],
    ],
  },
  {
    says: 'Draw the basket, with a charge that is no number',
    patches: [
      ['basket.js', "innerHTML = '';", 'innerHTML = basket();'],
      ['basket.js', 'const delivery = 5;', "const delivery = Number('$5');"],
    ],
  },
  {
    says: 'Get it right, but lose a button on the way',
    patches: [
      ['basket.js', "Number('$5')", '5'],
      ['basket.js', '<button class="later">Save for later</button>', ''],
      ['basket.css', '.checkout {\n  background: #15803d;\n}\n', ''],
      ['basket.css', '.order {\n  background: #18202f;', '.order {\n  background: #15803d;'],
    ],
  },
];
