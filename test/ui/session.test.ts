import { expect, test, vi } from 'vitest';
import { SessionController } from '../../src/ui/controllers/session.ts';
import { EXAMPLES } from '../../src/ui/examples.ts';

test('going back reaches every text that the user wrote, an edited example too', () => {
  let text = '我自己的文字';
  const session = new SessionController({ addController: vi.fn(), requestUpdate: vi.fn() }, () => ({
    text,
    model: 'general',
  }));
  const replace = (next) => {
    session.setAsideFor(next);
    return (text = next);
  };
  const edited = (text = `${replace(EXAMPLES[0].text)}改`);
  replace('');
  expect([replace(session.draft), replace(session.draft), replace(session.draft)]).toEqual([
    edited,
    '我自己的文字',
    edited,
  ]);
});
