import { createRoot } from 'react-dom/client';
import '../shared/theme.css';
import { Inspector } from './Inspector.js';
import './inspector.css';

createRoot(document.querySelector('#root')!).render(<Inspector />);
