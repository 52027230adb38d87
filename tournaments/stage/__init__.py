"""What the hall's big screens show: games followed live, the prize ceremony and the projectors' slides."""
