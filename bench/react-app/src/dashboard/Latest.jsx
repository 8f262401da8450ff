import { Card, CardHeader, List, ListItem, ListItemText } from '@mui/material';
import { useGetList } from 'react-admin';

export function Latest({ resource }) {
  const { data = [], total } = useGetList(resource, { pagination: { page: 1, perPage: 6 } });
  return (
    <Card sx={{ flex: '1 1 240px' }}>
      <CardHeader title={`Latest ${resource}`} subheader={total && `${total} in all`} />
      <List dense>
        {data.map(({ id, name, email }) => (
          <ListItem key={id}>
            <ListItemText primary={name} secondary={email} />
          </ListItem>
        ))}
      </List>
    </Card>
  );
}
