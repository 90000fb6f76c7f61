import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { solveBot } from './solve-bot.js';

export default defineConfig({ base: './', plugins: [react(), solveBot()], worker: { format: 'es' } });
