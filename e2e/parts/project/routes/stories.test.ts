import { expect, test } from 'vitest';
import { findProject } from '../../../../src/main/project/project.ts';
import { storiesFor, storybookAt } from '../../../../src/main/project/routes/stories.ts';
import { makeFolder, packageUsing } from '../../../../src/testing/folder.ts';
import { answer, startSite } from '../../../support/targets/site.ts';

test('gives each story of an edited component, and one of each that holds it', async () => {
  const { root, at } = makeFolder({
    'package.json': packageUsing('react-dom'),
    '.storybook/preview.ts': `import '../theme.css';`,
    ...{ 'theme.css': '', 'Button.tsx': '', 'Card.tsx': `import './Button';` },
    ...{
      'Button.stories.tsx': `import './Button';`,
      'Card.stories.tsx': `import './Card'; import './Button';`,
    },
  });
  const entries = ['Button--docs', 'Button--on', 'Button--off', 'Card--one', 'Card--two'].map(
    (id) => ({
      id,
      type: id.endsWith('docs') ? 'docs' : 'story',
      importPath: `./${id.split('--')[0]}.stories.tsx`,
    }),
  );
  const index = JSON.stringify({ entries: { ...entries } });
  const site = await startSite({ '/index.json': answer('application/json', () => index) });
  const find = async (file: string) =>
    (
      await storiesFor({ project: findProject(root), target: storybookAt(site.url) }, [at(file)])
    ).map(({ route, reach }) => `${/id=(.*)&/.exec(route)![1]} ${reach}`);

  expect(await find('Button.tsx')).toEqual([
    'Button--on shows',
    'Button--off shows',
    'Card--one reaches',
  ]);
  expect(await find('theme.css')).toEqual(['Button--on reaches', 'Card--one reaches']);
  // So it is while a story cannot be read.
  delete site.pages['/index.json'];
  expect(await find('Card.stories.tsx')).toEqual(['Card--one shows', 'Card--two shows']);
});
