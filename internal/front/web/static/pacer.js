// Small helps for every page. Each page works without them.
