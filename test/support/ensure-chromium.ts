import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromiumPath } from './chromium.ts';

if (!existsSync(chromiumPath())) execSync('npx playwright install chromium', { stdio: 'inherit' });
