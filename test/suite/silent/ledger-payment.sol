pragma solidity ^0.8.4;

// The seller is paid through a ledger, not by a transfer in the purchase.
contract FleaMarket {
    struct Item {
        address owner;
        uint256 price;
        bool forSale;
    }

    Item[] public items;
    mapping(address => uint256) public proceeds;

    function sell(uint256 price) external {
        require(price > 0);
        items.push(Item(msg.sender, price, true));
    }

    function buy(uint256 id) external payable {
        Item storage item = items[id];
        require(item.forSale && msg.value == item.price);
        proceeds[item.owner] += msg.value;
        item.owner = msg.sender;
        item.forSale = false;
    }

    function collect() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
