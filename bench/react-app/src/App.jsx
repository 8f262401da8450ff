import jsonServerProvider from 'ra-data-json-server';
import { Admin, defaultDarkTheme, defaultLightTheme, Resource } from 'react-admin';
import { CustomersList } from './customers/CustomersList.jsx';
import { Dashboard } from './dashboard/Dashboard.jsx';
import { InvoicesList } from './invoices/InvoicesList.jsx';
import { AppLayout } from './layout/AppLayout.jsx';
import { OrdersList } from './orders/OrdersList.jsx';
import { ProductsList } from './products/ProductsList.jsx';
import { ReviewsList } from './reviews/ReviewsList.jsx';
import { ShipmentsList } from './shipments/ShipmentsList.jsx';
import { SuppliersList } from './suppliers/SuppliersList.jsx';

const dataProvider = jsonServerProvider('/api');

export const App = () => (
  <Admin
    dataProvider={dataProvider}
    layout={AppLayout}
    dashboard={Dashboard}
    lightTheme={defaultLightTheme}
    darkTheme={defaultDarkTheme}
    disableTelemetry
  >
    <Resource name="orders" list={OrdersList} />
    <Resource name="invoices" list={InvoicesList} />
    <Resource name="customers" list={CustomersList} />
    <Resource name="products" list={ProductsList} />
    <Resource name="reviews" list={ReviewsList} />
    <Resource name="shipments" list={ShipmentsList} />
    <Resource name="suppliers" list={SuppliersList} />
  </Admin>
);
