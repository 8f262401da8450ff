import icon from '../../../resources/icon.svg';

export const Logo = () => <img className="logo" src={icon} alt="" draggable={false} />;
