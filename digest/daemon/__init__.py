"""When the steps run: `tick` decides what is due, `errands` do it, and `service` keeps both going."""
