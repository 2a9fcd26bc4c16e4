pragma solidity >=0.7.0 <0.9.0;

contract CardShop {
    struct Card {
        address payable holder;
        uint256 price;
        bool onSale;
    }

    Card[] public cards;

    function print() external {
        cards.push(Card(payable(msg.sender), 0, false));
    }

    function list(uint256 id, uint256 price) external {
        require(cards[id].holder == msg.sender && price > 0);
        cards[id].price = price;
        cards[id].onSale = true;
    }

    function buy(uint256 id) external payable {
        Card storage card = cards[id];
        require(card.onSale && msg.value == card.price);
        address payable seller = card.holder;
        handOver(card, payable(msg.sender));
        seller.transfer(msg.value);
    }

    function handOver(Card storage card, address payable to) private {
        card.holder = to;
    }
}
