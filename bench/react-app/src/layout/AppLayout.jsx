import { Typography } from '@mui/material';
import { Layout } from 'react-admin';

export const AppLayout = ({ children }) => (
  <Layout>
    <Typography variant="overline" sx={{ mt: 1 }}>
      Back office, edition 1
    </Typography>
    {children}
  </Layout>
);
