import { Box } from '@mui/material';
import { Title } from 'react-admin';
import { Latest } from './Latest.jsx';

export const Dashboard = () => (
  <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 2 }}>
    <Title title="Dashboard" />
    <Latest resource="orders" />
    <Latest resource="invoices" />
    <Latest resource="customers" />
  </Box>
);
