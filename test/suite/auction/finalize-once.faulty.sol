pragma solidity >=0.7.0 <0.9.0;

contract LivestockMarket {
    struct Lot {
        address payable farmer;
        address payable buyer;
        uint256 price;
        uint256 until;
        bool paid;
    }

    Lot[] public lots;

    function enterLot() external {
        lots.push(Lot(payable(msg.sender), payable(address(0)), 0, block.timestamp + 30 minutes, false));
    }

    function bid(uint256 index) external payable {
        Lot storage lot = lots[index];
        require(block.timestamp < lot.until && msg.sender != lot.farmer && msg.value > lot.price);
        if (lot.price > 0) lot.buyer.transfer(lot.price);
        lot.buyer = payable(msg.sender);
        lot.price = msg.value;
    }

    function payOut(uint256 index) external {
        Lot memory lot = lots[index];
        require(block.timestamp >= lot.until && !lot.paid);
        lot.paid = true;
        lot.farmer.transfer(lot.price);
    }
}
